back = Back
quit = Quit
on = On
off = Off
to-title = Title screen

board = Board

title-play = Play
title-continue = Continue

pause = Paused
pause-place = Level { $number } of { $count }
back-to = Back to: { $name }
skip = Skip this level
resume = Resume

share = Open and share
share-how = Drop a Sokoban collection, a tilt puzzle or a folder on the window to play it. Levels and moves are copied as plain text.
built-in-levels = Built-in levels

settings = Settings
settings-volume = Volume
settings-speed = Animation speed
settings-colors = Colours
settings-colors-usual = The game's
settings-colors-light = Light
settings-colors-contrast = High contrast
settings-keys = Keys
keys-how = Choose an action to give it another key.
keys-waiting = Press the key for “{ $action }”. Delete brings back its usual keys, and Esc changes nothing.
keys-reset = Reset all keys
keys-were-reset = Every action has its usual keys again
settings-language = Language
settings-system = As the system
settings-sound = Sound
settings-reduced-motion = Reduced motion
settings-warnings = Dead-end warnings
settings-directions = Arrow buttons
settings-always = Always
settings-as-needed = As needed

browser-solved = ✓ { $moves ->
        [one] 1 move
       *[other] { $moves } moves
    }
browser-at-par = ★ { $moves ->
        [one] 1 move
       *[other] { $moves } moves
    }
browser-helped = ✓ { $moves }, with help
browser-broken = ✗ Does not load
browser-par = Par { $par }

ending = The end
ending-total = Levels solved: { $solved } of { $count }, in { $moves ->
        [one] 1 move
       *[other] { $moves } moves
    }.
ending-solved = Levels solved: { $solved } of { $count }.
ending-unsolved = The rest are still waiting for you.
ending-over-par = That is { $moves ->
        [one] 1 move
       *[other] { $moves } moves
    } over par. Can you do better?
ending-at-par = Every one is at par. Now, can you invent a harder one?
ending-no-par = Can you do it in fewer?
ending-again = Play level { $number }
title-author = by { $name }
story-again = Story
level-elsewhere = This leads to “{ $id }”, a level of its game
story-next = Go on
browser-locked = Locked
level-locked = That level is locked.
lock-needs-all = Solve { $levels }.
lock-needs-some = Solve { $count } of these: { $levels }.
credits = Credits
to-hub = Back to the map
