progress-set-aside = Your saved progress was damaged, so it starts afresh. The old file is kept as { $path }
progress-newer = Your progress was saved by a newer Gridmoon. It is left alone, and this play is not saved
progress-unusable = Progress cannot be saved: { $why }
progress-saved-again = Progress is being saved again, and nothing was lost
progress-best = Your best: { $moves ->
        [one] 1 move
       *[other] { $moves } moves
    }
progress-fewest-pushes = { $pushes ->
        [one] 1 push
       *[other] { $pushes } pushes
    }
