/* Lua's errors are long jumps, and Debian 12's wasi-libc has no setjmp.h. */
#pragma once

typedef unsigned long long jmp_buf[4];

int setjmp(jmp_buf) __attribute__((returns_twice));
_Noreturn void longjmp(jmp_buf, int);

#define _setjmp setjmp
#define _longjmp longjmp
