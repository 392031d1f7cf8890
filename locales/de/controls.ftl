# Actions, as the help and the buttons call them
action-up = Nach oben
action-left = Nach links
action-down = Nach unten
action-right = Nach rechts
action-confirm = Aktion, bestätigen
action-undo = Zurück
action-redo = Vor
action-restart = Neustart
action-hint = Tipp
action-previous-level = Voriges Level
action-next-level = Nächstes Level
action-levels = Levels
action-menu = Menü
action-help = Hilfe
action-next-piece = Nächste Figur
action-previous-piece = Vorige Figur
action-cursor = Mit der Tastatur klicken
action-right-click = Rechtsklick
action-notes = Notizen
action-spoiler = Lösung
action-reshuffle = Neu mischen
action-play = Für mich lösen, anhalten
action-rewind = Aus der Sackgasse zurück
action-search-longer = Länger suchen
action-warnings = Sackgassen-Warnung
action-replay = Wiedergabe
action-step-back = Wiedergabe: Schritt zurück
action-step-on = Wiedergabe: Schritt vor
action-zoom-in = Vergrößern
action-zoom-out = Verkleinern
action-overview = Ganzes Spielfeld zeigen
action-pan-up = Nach oben schauen
action-pan-left = Nach links schauen
action-pan-down = Nach unten schauen
action-pan-right = Nach rechts schauen
action-mute = Ton an oder aus
action-full-screen = Vollbild
action-open = Datei öffnen…
action-paste = Level, Züge einfügen
action-copy-level = Level kopieren
action-copy-moves = Züge kopieren
action-copy-test = Als Test kopieren
action-inspector = Inspektor
move = Bewegen
drag = Über Felder ziehen
next = Weiter

# Keys
key-ctrl = Strg
key-space = Leertaste
key-enter = Eingabe
key-home = Pos1
key-page-up = Bild↑
key-page-down = Bild↓

# The help
help-rules = Dieses Level
help-playing = Spielen
help-levels = Level und Menüs
help-advice = Wenn du feststeckst
help-view = Ansicht und Ton
help-files = Dateien und Bauen
help-pointing = { $device ->
        [touch] Touch
       *[other] Maus
    }
help-walk = Gehen
help-click = Feld spielen
help-cell-how = { $device ->
        [touch] Feld antippen
       *[other] Feld anklicken
    }
help-in-line-how = { $device ->
        [touch] in die Reihe einer Figur tippen
       *[other] in die Reihe einer Figur klicken
    }
help-push = Kiste schieben
help-push-how = { $device ->
        [touch] ziehen, oder Kiste und Ziel tippen
       *[other] ziehen, oder Kiste und Ziel klicken
    }
help-step = Ein Zug
help-step-how = wischen
help-select = Figur wählen
help-select-how = { $device ->
        [touch] antippen
       *[other] Klick, Ziffer, ⇧ und Buchstabe
    }
help-drag-how = { $device ->
        [touch] über Felder
       *[other] Maus, oder Cursor und ⇧ Pfeile
    }
help-right-click-how = { $device ->
        [touch] Finger auf einem Feld halten
       *[other] rechte Taste
    }
help-zoom = Zoomen
help-zoom-how = Mausrad
help-pan = Umsehen
help-pan-how = { $device ->
        [touch] mit zwei Fingern ziehen
       *[other] mit der rechten Taste ziehen
    }
