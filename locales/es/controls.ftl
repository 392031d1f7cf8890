# Actions, as the help and the buttons call them
action-up = Mover arriba
action-left = Mover a la izquierda
action-down = Mover abajo
action-right = Mover a la derecha
action-confirm = Acción, confirmar
action-undo = Deshacer
action-redo = Rehacer
action-restart = Reiniciar
action-hint = Pista
action-previous-level = Nivel anterior
action-next-level = Nivel siguiente
action-levels = Niveles
action-menu = Menú
action-help = Ayuda
action-next-piece = Ficha siguiente
action-previous-piece = Ficha anterior
action-cursor = Hacer clic con el teclado
action-right-click = Clic derecho
action-notes = Notas
action-spoiler = Solución
action-reshuffle = Barajar
action-play = Resolver por mí, pausar
action-rewind = Salir de un bloqueo
action-search-longer = Buscar más tiempo
action-warnings = Avisos de bloqueo
action-replay = Repetición
action-step-back = Un paso atrás en la repetición
action-step-on = Un paso más en la repetición
action-zoom-in = Acercar
action-zoom-out = Alejar
action-overview = Ver todo el tablero
action-pan-up = Mirar arriba
action-pan-left = Mirar a la izquierda
action-pan-down = Mirar abajo
action-pan-right = Mirar a la derecha
action-mute = Activar o quitar el sonido
action-full-screen = Pantalla completa
action-open = Abrir un archivo…
action-paste = Pegar nivel o jugadas
action-copy-level = Copiar el nivel
action-copy-moves = Copiar las jugadas
action-copy-test = Copiar como prueba
action-inspector = Inspector
move = Mover
drag = Arrastrar
next = Siguiente

# Keys
key-ctrl = Ctrl
key-space = Espacio
key-enter = Intro
key-home = Inicio
key-page-up = RePág
key-page-down = AvPág

# The help
help-rules = Este nivel
help-playing = Jugar
help-levels = Niveles y menús
help-advice = Si te atascas
help-view = Vista y sonido
help-files = Archivos y creación
help-pointing = { $device ->
        [touch] Pantalla táctil
       *[other] Ratón
    }
help-walk = Caminar
help-click = Jugar una casilla
help-cell-how = { $device ->
        [touch] toca una casilla
       *[other] clic en una casilla
    }
help-in-line-how = { $device ->
        [touch] toca en línea con una ficha
       *[other] clic en línea con una ficha
    }
help-push = Empujar
help-push-how = { $device ->
        [touch] arrastra la caja, o toca caja y destino
       *[other] arrastra la caja, o clic y destino
    }
help-step = Una jugada
help-step-how = desliza
help-select = Elegir ficha
help-select-how = { $device ->
        [touch] tócala
       *[other] clic, cifra, o ⇧ y letra
    }
help-drag-how = { $device ->
        [touch] por casillas
       *[other] por casillas, o cursor y ⇧ flechas
    }
help-right-click-how = { $device ->
        [touch] mantén el dedo en una casilla
       *[other] botón derecho
    }
help-zoom = Zoom
help-zoom-how = rueda
help-pan = Desplazar la vista
help-pan-how = { $device ->
        [touch] arrastra con dos dedos
       *[other] arrastra con el botón derecho
    }
