progress-set-aside = Your saved progress was damaged, so it starts afresh. The old file is kept as { $path }
progress-newer = Your progress was saved by a newer Gridmoon. It is left alone, and this play is not saved
progress-unusable = Progress cannot be saved: { $why }
progress-saved-again = Progress is being saved again, and nothing was lost
progress-not-carried-over = Your earlier progress could not be read, which will be tried again at the next start: { $why }
progress-save-file = Save progress to a file
progress-load-file = Load progress from a file
progress-file-loaded = Your progress has been loaded
progress-file-unfit = That file holds no progress of this game
progress-file-newer = That file was saved by a newer Gridmoon
progress-refused = This browser does not keep your progress ({ $why }). Save it to a file in the settings
progress-temporary = This browser may forget your progress. Save it to a file in the settings
progress-best = Your best: { $moves ->
        [one] 1 move
       *[other] { $moves } moves
    }
progress-fewest-pushes = { $pushes ->
        [one] 1 push
       *[other] { $pushes } pushes
    }
