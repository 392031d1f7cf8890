back = Zurück
quit = Beenden
on = An
off = Aus
to-title = Startbildschirm

board = Spielfeld

title-play = Spielen
title-continue = Weiterspielen

pause = Pause
pause-place = Level { $number } von { $count }
back-to = Zurück zu: { $name }
skip = Level überspringen
resume = Weiterspielen

share = Öffnen und teilen
share-how = Ziehe eine Sokoban-Sammlung, ein Kipprätsel oder einen Ordner auf das Fenster, um zu spielen. Levels und Züge werden als Text kopiert.
built-in-levels = Mitgelieferte Levels

settings = Einstellungen
settings-volume = Lautstärke
settings-speed = Animationstempo
settings-colors = Farben
settings-colors-usual = Die des Spiels
settings-colors-light = Hell
settings-colors-contrast = Hoher Kontrast
settings-keys = Tasten
keys-how = Wähle eine Aktion, um ihr eine andere Taste zu geben.
keys-waiting = Drücke die Taste für „{ $action }“. Entf stellt die üblichen Tasten wieder her, Esc ändert nichts.
keys-reset = Alle Tasten zurücksetzen
keys-were-reset = Jede Aktion hat wieder ihre üblichen Tasten
settings-language = Sprache
settings-system = Wie im System
settings-sound = Ton
settings-reduced-motion = Weniger Bewegung
settings-warnings = Sackgassen-Warnung
settings-directions = Pfeilknöpfe
settings-always = Immer
settings-as-needed = Bei Bedarf

browser-solved = ✓ { $moves ->
        [one] 1 Zug
       *[other] { $moves } Züge
    }
browser-at-par = ★ { $moves ->
        [one] 1 Zug
       *[other] { $moves } Züge
    }
browser-helped = ✓ { $moves }, mit Hilfe
browser-broken = ✗ Lädt nicht
browser-par = Par { $par }

ending = Ende
ending-total = Gelöste Levels: { $solved } von { $count }, insgesamt { $moves ->
        [one] 1 Zug
       *[other] { $moves } Züge
    }.
ending-solved = Gelöste Level: { $solved } von { $count }.
ending-unsolved = Die übrigen warten noch auf dich.
ending-over-par = Das { $moves ->
        [one] ist 1 Zug
       *[other] sind { $moves } Züge
    } über Par. Schaffst du es besser?
ending-at-par = Alle auf Par. Kannst du ein schwereres erfinden?
ending-no-par = Schaffst du es mit weniger?
ending-again = Level { $number } spielen
title-author = von { $name }
story-again = Geschichte
level-elsewhere = Das führt zu „{ $id }“, einem Level seines Spiels
story-next = Weiter
browser-locked = Gesperrt
level-locked = Dieses Level ist gesperrt.
lock-needs-all = Löse zuerst { $levels }.
lock-needs-some = Löse zuerst { $count } von diesen: { $levels }.
credits = Mitwirkende
to-hub = Zurück zur Karte
