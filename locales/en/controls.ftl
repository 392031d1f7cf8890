# Actions, as the help and the buttons call them
action-up = Move up
action-left = Move left
action-down = Move down
action-right = Move right
action-confirm = Action, confirm
action-undo = Undo
action-redo = Redo
action-restart = Restart
action-hint = Hint
action-previous-level = Previous level
action-next-level = Next level
action-levels = Levels
action-menu = Menu
action-help = Help
action-next-piece = Next piece
action-previous-piece = Previous piece
action-cursor = Click with the keyboard
action-right-click = Right click
action-notes = Notes
action-spoiler = Solution
action-reshuffle = Reshuffle
action-play = Solve it for me, pause
action-rewind = Back out of a dead end
action-search-longer = Search for longer
action-warnings = Dead-end warnings
action-replay = Replay
action-step-back = Step back in a replay
action-step-on = Step on in a replay
action-zoom-in = Zoom in
action-zoom-out = Zoom out
action-overview = Show the whole board
action-pan-up = Look up
action-pan-left = Look left
action-pan-down = Look down
action-pan-right = Look right
action-mute = Sound on or off
action-full-screen = Full screen
action-open = Open a file…
action-paste = Paste a level or moves
action-copy-level = Copy the level
action-copy-moves = Copy the moves
action-copy-test = Copy as a test
action-inspector = Inspector
move = Move
drag = Drag
next = Next

# Keys
key-ctrl = Ctrl
key-space = Space
key-enter = Enter
key-home = Home
key-page-up = PgUp
key-page-down = PgDn

# The help
help-rules = This level
help-playing = Playing
help-levels = Levels and menus
help-advice = When you are stuck
help-view = View and sound
help-files = Files and making
help-pointing = { $device ->
        [touch] Touch
       *[other] Mouse
    }
help-walk = Walk
help-click = Play a cell
help-cell-how = { $device ->
        [touch] tap a cell
       *[other] click a cell
    }
help-in-line-how = { $device ->
        [touch] tap in line with a piece
       *[other] click in line with a piece
    }
help-push = Push a box
help-push-how = { $device ->
        [touch] drag it, or tap it and a cell
       *[other] drag it, or click it and a cell
    }
help-step = One move
help-step-how = swipe
help-select = Select a piece
help-select-how = { $device ->
        [touch] tap it
       *[other] click, digit, or ⇧ and letter
    }
help-drag-how = { $device ->
        [touch] across cells
       *[other] across cells, or cursor and ⇧ arrows
    }
help-right-click-how = { $device ->
        [touch] hold a finger on a cell
       *[other] right button
    }
help-zoom = Zoom
help-zoom-how = wheel
help-pan = Look around
help-pan-how = { $device ->
        [touch] drag with two fingers
       *[other] drag with the right button
    }
