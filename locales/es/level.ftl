# The panel
untitled = Nivel { $number }
by = de { $author }
count-moves = JUGADAS
count-pushes = EMPUJES
count-par = PAR
count-best = RÉCORD
last-moves = Tus últimas jugadas: { $moves }
movers-all = todas
movers-but = sin { $label }
won = ✓ Resuelto
won-with-help = ✓ Resuelto con ayuda
won-plainly = Bien hecho.
won-at-par = ★ En el par. Bien hecho.
won-over-par = { $moves ->
        [one] 1 jugada
       *[other] { $moves } jugadas
    } sobre el par.
lost = ✗ Has perdido

# The controls of the device in use
verb-press = pulsa
verb-click = { $device ->
        [touch] toca
        [gamepad] elige
       *[other] haz clic en
    }
control-use = { $verb } { $control }
control-button = «{ $label }»
control-here = { $device ->
        [touch] toca aquí
       *[other] haz clic aquí
    }
button-action = Acción
button-enter = Entrar

# Cards and notices
error = Error
more = Más
notes-more = Para seguir leyendo, { $how }
close = Cerrar
warning-at = Línea { $line }: { $text }
warning-more = { $text } (y { $more } más)
notice-endless = Eso daría vueltas sin fin, así que no cuenta como jugada
notice-no-longer-applies = La jugada { $number } ya no es posible. Esa y las siguientes quedan para rehacer
clock-stopped = Reloj parado: mueve o { $how } para seguir
clock-stopped-move = Reloj parado. Haz un movimiento para que siga
clock-stepping = Reloj parado por el inspector: { $how } para avanzar
no-way = No hay camino hasta ahí
no-straight-way = Con estas reglas, una caja solo se envía en línea recta, a uno de sus puntos
no-straight-walk = Aquí el camino lo buscas tú: solo se avanza en línea recta
not-in-line = { $device ->
        [touch] Para mover, desliza o toca en la fila o la columna de una ficha
       *[other] Para mover, haz clic en la fila o la columna de una ficha
    }
cannot-move = Eso no se puede mover ahora
sound-on = Sonido activado
sound-off = Sonido desactivado
warnings-on = Avisos activados
warnings-off = Avisos desactivados
nothing-to-read = Este nivel no tiene ese texto
no-stored-win = Ninguna solución guardada gana con estas reglas y este inicio
nothing-to-solve = Esto es estudio libre: no hay nada que resolver
replay-is-help = Aún no lo has resuelto. Vuelve a pedir la repetición para ver una solución; contará como ayuda
nothing-to-replay = Aún no se conoce ninguna solución

# Sharing
copied-level = Nivel copiado
copied-moves = { $moves ->
        [one] 1 jugada copiada
       *[other] { $moves } jugadas copiadas
    }
copied-test = Partida copiada como prueba. Pégala bajo el nivel en su archivo TOML
no-moves-to-copy = Aún no hay jugadas que copiar
not-copied = No se ha copiado nada: { $why }
not-pasted = No se ha pegado nada: { $why }
pasted = Pegado
pasted-neither = El portapapeles no contiene un nivel ni jugadas ({ $why })
pasted-unfit = Se pueden pegar { $most } jugadas como mucho, sin deshacer, rehacer ni reiniciar
no-file-chosen = No se ha elegido ningún archivo. Si no se abrió ningún diálogo, suelta el archivo en la ventana

# The solver
searching = Buscando…
badge-shortening = ✓ Se resuelve con { $moves ->
        [one] 1 jugada
       *[other] { $moves } jugadas
    }; buscando menos…
badge-within = ✓ Se resuelve con { $moves ->
        [one] 1 jugada
       *[other] { $moves } jugadas
    }, quizá menos ({ $how })
badge-fewest = ✓ Se resuelve con { $moves ->
        [one] 1 jugada
       *[other] { $moves } jugadas
    }, el mínimo
badge-unsolvable = ✗ Sin solución
badge-assumes = { $verdict }, según { $names } de los mods
badge-unknown = ? No se sabe. Para buscar más, { $how }
remark-broken = Línea { $line }: la solución ya no gana
remark-beaten = Menos que las { $moves } guardadas
remark-failed = La búsqueda ha fallado: { $why }
tip-none-found = No se ha encontrado cómo ganar desde aquí. Para buscar más, { $how }
tip-go-back = Pista: { $moves ->
        [0] retrocede
        [one] retrocede 1 jugada
       *[other] retrocede { $moves } jugadas
    } hasta donde se sabe cómo ganar. Para ello, { $how }
tip-hopeless = Este nivel no se puede ganar, ni siquiera desde el principio
tip-stuck = Hay una caja atascada
tip-dead-end = Ya no se puede ganar
tip-back = { $cause }. Para deshacer, { $undo }. Para retroceder { $moves ->
        [one] 1 jugada
       *[other] { $moves } jugadas
    }, { $rewind }
tip-back-far = { $cause }. Para deshacer, { $undo }. Para retroceder lo necesario, { $rewind }
tip-hint = Pista: { $deed }
tip-playing = Reproduciendo la solución. Para pausarla, { $how }
tip-paused = Ahora: { $deed }. Paso a paso con { $back } y { $on } o sigue con { $key }
tip-next = Ahora: { $deed }. Para seguir, { $how }
deed-go = mueve { $dir ->
        [up] arriba
        [right] a la derecha
        [down] abajo
       *[left] a la izquierda
    }
deed-click = { $verb } la casilla marcada
deed-right-click = { $device ->
        [touch] mantén el dedo en la casilla marcada
       *[other] haz clic derecho en la casilla marcada
    }
deed-drag = arrastra desde la casilla marcada hacia { $dir ->
        [up] arriba
        [right] la derecha
        [down] abajo
       *[left] la izquierda
    }
deed-choose = elige { $value } para la casilla marcada
deed-note = cambia la nota { $value } de la casilla marcada
deed-wait = espera
deed-named = { $how } ({ $label })
deed-select = elige { $label } y luego { $deed }
deed-deselect = quita la selección y luego { $deed }
picker-choose = Elige un valor
picker-note = Haz una nota

# The inspector
inspector-last-turn = Último turno
inspector-no-turn = Haz una jugada para ver sus pasos.
inspector-cell = Bajo el puntero
inspector-cell-now = Bajo el puntero, tras el turno
inspector-no-cell = Señala una casilla.
inspector-variables = Variables
inspector-printed = Salida
