back = Volver
quit = Salir
on = Sí
off = No
to-title = Pantalla de inicio

board = Tablero

title-play = Jugar
title-continue = Continuar

pause = Pausa
pause-place = Nivel { $number } de { $count }
back-to = Volver a: { $name }
skip = Saltar este nivel
resume = Seguir jugando

share = Abrir y compartir
share-how = Suelta en la ventana una colección de Sokoban, un puzle de inclinar o una carpeta para jugar. Los niveles y las jugadas se copian como texto.
built-in-levels = Niveles incluidos

settings = Ajustes
settings-volume = Volumen
settings-speed = Velocidad de animación
settings-colors = Colores
settings-colors-usual = Los del juego
settings-colors-light = Claros
settings-colors-contrast = Alto contraste
settings-keys = Teclas
keys-how = Elige una acción para darle otra tecla.
keys-waiting = Pulsa la tecla para «{ $action }». Supr devuelve las teclas habituales, y Esc no cambia nada.
keys-reset = Restablecer todas las teclas
keys-were-reset = Cada acción vuelve a tener sus teclas habituales
settings-language = Idioma
settings-system = El del sistema
settings-sound = Sonido
settings-reduced-motion = Menos movimiento
settings-warnings = Avisos de bloqueo
settings-directions = Botones de flecha
settings-always = Siempre
settings-as-needed = Si hacen falta

browser-solved = ✓ { $moves ->
        [one] 1 jugada
       *[other] { $moves } jugadas
    }
browser-at-par = ★ { $moves ->
        [one] 1 jugada
       *[other] { $moves } jugadas
    }
browser-helped = ✓ { $moves }, con ayuda
browser-broken = ✗ No se carga
browser-par = Par { $par }

ending = Fin
ending-total = Niveles resueltos: { $solved } de { $count }, con { $moves ->
        [one] 1 jugada
       *[other] { $moves } jugadas
    }.
ending-solved = Niveles resueltos: { $solved } de { $count }.
ending-unsolved = Los demás aún te esperan.
ending-over-par = { $moves ->
        [one] Es 1 jugada
       *[other] Son { $moves } jugadas
    } sobre el par. ¿Puedes mejorarlo?
ending-at-par = Todos en el par. ¿Te atreves a inventar uno más difícil?
ending-no-par = ¿Puedes hacerlo con menos?
ending-again = Jugar el nivel { $number }
title-author = de { $name }
story-again = Historia
level-elsewhere = Esto lleva a «{ $id }», un nivel de su juego
story-next = Seguir
browser-locked = Cerrado
level-locked = Ese nivel está cerrado.
lock-needs-all = Antes resuelve { $levels }.
lock-needs-some = Antes resuelve { $count } de estos: { $levels }.
credits = Créditos
to-hub = Volver al mapa
