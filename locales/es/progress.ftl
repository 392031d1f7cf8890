progress-set-aside = Tu progreso guardado estaba dañado y empieza de cero. El archivo antiguo se conserva como { $path }
progress-newer = Tu progreso lo guardó un Gridmoon más reciente. Se deja intacto y esta partida no se guarda
progress-unusable = No se puede guardar el progreso: { $why }
progress-saved-again = El progreso vuelve a guardarse y no se ha perdido nada
progress-not-carried-over = No se pudo leer tu progreso anterior; se intentará de nuevo en el próximo inicio: { $why }
progress-save-file = Guardar el progreso en un archivo
progress-load-file = Cargar el progreso de un archivo
progress-file-loaded = Se ha cargado tu progreso
progress-file-unfit = Ese archivo no contiene progreso de este juego
progress-file-newer = Ese archivo lo guardó un Gridmoon más reciente
progress-refused = Este navegador no conserva tu progreso ({ $why }). Guárdalo en un archivo desde los ajustes
progress-temporary = Este navegador puede olvidar tu progreso. Guárdalo en un archivo desde los ajustes
progress-best = Tu récord: { $moves ->
        [one] 1 jugada
       *[other] { $moves } jugadas
    }
progress-fewest-pushes = { $pushes ->
        [one] 1 empuje
       *[other] { $pushes } empujes
    }
