# The panel
untitled = Level { $number }
by = by { $author }
count-moves = MOVES
count-pushes = PUSHES
count-par = PAR
count-best = BEST
last-moves = Your last moves: { $moves }
movers-all = all
movers-but = not { $label }
won = ✓ Solved
won-with-help = ✓ Solved with help
won-plainly = Nicely done.
won-at-par = ★ At par. Nicely done.
won-over-par = { $moves ->
        [one] 1 move
       *[other] { $moves } moves
    } over par.
lost = ✗ Lost

# The controls of the device in use
verb-press = press
verb-click = { $device ->
        [touch] tap
        [gamepad] select
       *[other] click
    }
control-use = { $verb } { $control }
control-button = “{ $label }”
control-here = { $device ->
        [touch] tap here
       *[other] click here
    }
button-action = Action
button-enter = Go in

# Cards and notices
error = Error
more = More
notes-more = To read on, { $how }
close = Close
warning-at = Line { $line }: { $text }
warning-more = { $text } (and { $more } more)
notice-endless = That would go round for ever, so it is no move
notice-no-longer-applies = Move { $number } no longer applies. It and the rest are kept as redo
clock-stopped = Clock stopped: move, or { $how } to go on
clock-stopped-move = Clock stopped. Make a move to start it
clock-stepping = Clock stopped for the inspector: { $how } to step on
no-way = There is no way there
no-straight-way = Under these rules a box is sent only in a straight line, to one of its dots
no-straight-walk = Here the way is yours to find: you can be sent only in a straight line
not-in-line = { $device ->
        [touch] To move, swipe, or tap in line with a piece
       *[other] To move, click in line with a piece
    }
cannot-move = That cannot be moved just now
sound-on = Sound is on
sound-off = Sound is off
warnings-on = Warnings are on
warnings-off = Warnings are off
nothing-to-read = This level has no such text
no-stored-win = No stored solution wins with these rules and this start
nothing-to-solve = This is free study, with nothing to solve
replay-is-help = You have not solved this yet. Ask for the replay again to see a solution, which counts as help
nothing-to-replay = No solution is known yet

# Sharing
copied-level = Copied the level
copied-moves = Copied { $moves ->
        [one] 1 move
       *[other] { $moves } moves
    }
copied-test = Copied this play as a test. Paste it below the level in its TOML file
no-moves-to-copy = There are no moves to copy yet
not-copied = Nothing was copied: { $why }
not-pasted = Nothing was pasted: { $why }
pasted = Pasted
pasted-neither = The clipboard holds neither a level nor moves ({ $why })
pasted-unfit = At most { $most } moves can be pasted, without undo, redo or restart
no-file-chosen = No file was chosen. If no dialog opened, drop the file on the window

# The solver
searching = Searching…
badge-shortening = ✓ Solvable in { $moves ->
        [one] 1 move
       *[other] { $moves } moves
    }, trying for fewer…
badge-within = ✓ Solvable in { $moves ->
        [one] 1 move
       *[other] { $moves } moves
    }, maybe fewer ({ $how })
badge-fewest = ✓ Solvable in { $moves ->
        [one] 1 move
       *[other] { $moves } moves
    }, the fewest
badge-unsolvable = ✗ Unsolvable
badge-assumes = { $verdict }, going by the mods' { $names }
badge-unknown = ? Unknown. To search longer, { $how }
remark-broken = Line { $line }: the solution no longer wins
remark-beaten = Shorter than the stored { $moves }
remark-failed = The search failed: { $why }
tip-none-found = No way to win has been found from here. To search longer, { $how }
tip-go-back = Hint: go back { $moves ->
        [0] to
        [one] 1 move, to
       *[other] { $moves } moves, to
    } where a win is known. To do so, { $how }
tip-hopeless = This level cannot be won, even from its start
tip-stuck = A box is stuck
tip-dead-end = This can no longer be won
tip-back = { $cause }. To undo, { $undo }. To go back { $moves ->
        [one] 1 move
       *[other] { $moves } moves
    }, { $rewind }
tip-back-far = { $cause }. To undo, { $undo }. To go back far enough, { $rewind }
tip-hint = Hint: { $deed }
tip-playing = Playing the solution. To pause, { $how }
tip-paused = Next: { $deed }. Step with { $back } and { $on } or play on with { $key }
tip-next = Next: { $deed }. To play on, { $how }
deed-go = move { $dir ->
        [up] up
        [right] right
        [down] down
       *[left] left
    }
deed-click = { $verb } the marked cell
deed-right-click = { $device ->
        [touch] hold a finger on the marked cell
       *[other] right-click the marked cell
    }
deed-drag = drag from the marked cell { $dir ->
        [up] upwards
        [right] to the right
        [down] downwards
       *[left] to the left
    }
deed-choose = choose { $value } for the marked cell
deed-note = change the note { $value } in the marked cell
deed-wait = wait
deed-named = { $how } ({ $label })
deed-select = select { $label }, then { $deed }
deed-deselect = clear the selection, then { $deed }
picker-choose = Choose a value
picker-note = Make a note

# The inspector
inspector-last-turn = Last turn
inspector-no-turn = Make a move to see its beats.
inspector-cell = Under the pointer
inspector-cell-now = Under the pointer, after the turn
inspector-no-cell = Point at a cell.
inspector-variables = Variables
inspector-printed = Printed
