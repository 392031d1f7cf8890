//! Entries, each a thing's variant and cell in one number, and how sorted numbers are written as bytes.

use crate::world::{Cell, World};

/// The cell after the last stands for none.
#[inline]
pub fn entry(variant: u32, cell: Option<Cell>, world: &World) -> u64 {
    let size = world.grid.size() as u64;
    u64::from(variant) * (size + 1) + cell.map_or(size, |cell| cell.0.into())
}

/// An entry's variant and cell.
#[inline]
pub fn split(entry: u64, world: &World) -> (u32, Option<Cell>) {
    let size = world.grid.size() as u64;
    let cell = entry % (size + 1);
    ((entry / (size + 1)) as u32, (cell < size).then_some(Cell(cell as u32)))
}

#[inline]
pub fn write_differences(sorted: &[u64], out: &mut Vec<u8>) {
    let mut last = 0;
    for &entry in sorted {
        write_number(entry - last, out);
        last = entry;
    }
}

pub fn sums(differences: impl Iterator<Item = u64>) -> impl Iterator<Item = u64> {
    differences.scan(0, |sum, difference| {
        *sum += difference;
        Some(*sum)
    })
}

/// Seven bits a byte, the lowest first.
#[inline]
pub fn write_number(mut number: u64, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

pub fn read_numbers(bytes: &[u8]) -> impl Iterator<Item = u64> {
    let number =
        |bytes: &[u8]| bytes.iter().rev().fold(0, |number, byte| number << 7 | u64::from(byte & 0x7f));
    bytes.split_inclusive(|byte| byte & 0x80 == 0).map(number)
}
