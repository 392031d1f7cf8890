progress-set-aside = Tu progreso guardado estaba dañado y empieza de cero. El archivo antiguo se conserva como { $path }
progress-newer = Tu progreso lo guardó un Gridmoon más reciente. Se deja intacto y esta partida no se guarda
progress-unusable = No se puede guardar el progreso: { $why }
progress-saved-again = El progreso vuelve a guardarse y no se ha perdido nada
progress-best = Tu récord: { $moves ->
        [one] 1 jugada
       *[other] { $moves } jugadas
    }
progress-fewest-pushes = { $pushes ->
        [one] 1 empuje
       *[other] { $pushes } empujes
    }
