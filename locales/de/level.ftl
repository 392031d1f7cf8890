# The panel
untitled = Level { $number }
by = von { $author }
count-moves = ZÜGE
count-pushes = SCHÜBE
count-par = PAR
count-best = REKORD
last-moves = Deine letzten Züge: { $moves }
movers-all = alle
movers-but = ohne { $label }
won = ✓ Gelöst
won-with-help = ✓ Mit Hilfe gelöst
won-plainly = Gut gemacht.
won-at-par = ★ Auf Par. Gut gemacht.
won-over-par = { $moves ->
        [one] 1 Zug
       *[other] { $moves } Züge
    } über Par.
lost = ✗ Verloren

# The controls of the device in use
verb-press = drücke
verb-click = { $device ->
        [touch] tippe auf
        [gamepad] wähle
       *[other] klicke auf
    }
control-use = { $verb } { $control }
control-button = „{ $label }“
control-here = { $device ->
        [touch] tippe hier
       *[other] klicke hier
    }
button-action = Aktion
button-enter = Betreten

# Cards and notices
error = Fehler
more = Mehr
notes-more = Zum Weiterlesen { $how }
close = Schließen
warning-at = Zeile { $line }: { $text }
warning-more = { $text } (und { $more } weitere)
notice-endless = Das ginge endlos im Kreis und ist deshalb kein Zug
notice-no-longer-applies = Zug { $number } passt nicht mehr. Er und die folgenden bleiben zum Wiederholen erhalten
clock-stopped = Uhr angehalten: Zieh oder { $how } zum Starten
clock-stopped-move = Uhr angehalten. Ein Zug startet sie
clock-stepping = Uhr für den Inspektor angehalten: { $how } für einen Schritt
no-way = Dorthin führt kein Weg
no-straight-way = Unter diesen Regeln lässt sich eine Kiste nur geradeaus schicken, auf einen ihrer Punkte
no-straight-walk = Den Weg musst du hier selbst finden: Es geht nur geradeaus
not-in-line = { $device ->
        [touch] Wische zum Ziehen, oder tippe in die Zeile oder Spalte einer Figur
       *[other] Klicke zum Ziehen in die Zeile oder Spalte einer Figur
    }
cannot-move = Das lässt sich gerade nicht bewegen
sound-on = Der Ton ist an
sound-off = Der Ton ist aus
warnings-on = Warnungen sind an
warnings-off = Warnungen sind aus
nothing-to-read = Zu diesem Level gibt es keinen solchen Text
no-stored-win = Keine gespeicherte Lösung gewinnt mit diesen Regeln und diesem Anfang
nothing-to-solve = Das ist freies Üben, es gibt nichts zu lösen
replay-is-help = Das hast du noch nicht gelöst. Wähle die Wiedergabe noch einmal, um eine Lösung zu sehen; das zählt als Hilfe
nothing-to-replay = Noch ist keine Lösung bekannt

# Sharing
copied-level = Level kopiert
copied-moves = { $moves ->
        [one] 1 Zug
       *[other] { $moves } Züge
    } kopiert
copied-test = Als Test kopiert. Füge ihn in der TOML-Datei unter dem Level ein
no-moves-to-copy = Es gibt noch keine Züge zum Kopieren
not-copied = Nichts wurde kopiert: { $why }
not-pasted = Nichts wurde eingefügt: { $why }
pasted = Eingefügt
pasted-neither = Die Zwischenablage enthält weder ein Level noch Züge ({ $why })
pasted-unfit = Höchstens { $most } Züge lassen sich einfügen, ohne Zurück, Vor und Neustart
no-file-chosen = Keine Datei gewählt. Falls sich kein Dialog geöffnet hat, ziehe die Datei auf das Fenster

# The solver
searching = Suche läuft…
badge-shortening = ✓ Lösbar: { $moves ->
        [one] 1 Zug
       *[other] { $moves } Züge
    }, suche kürzere…
badge-within = ✓ Lösbar: { $moves ->
        [one] 1 Zug
       *[other] { $moves } Züge
    }, vielleicht weniger ({ $how })
badge-fewest = ✓ Lösbar: { $moves ->
        [one] 1 Zug
       *[other] { $moves } Züge
    }, das Minimum
badge-unsolvable = ✗ Unlösbar
badge-assumes = { $verdict }, laut { $names } der Mods
badge-unknown = ? Unbekannt. Für eine längere Suche { $how }
remark-broken = Zeile { $line }: Die Lösung gewinnt nicht mehr
remark-beaten = Kürzer als die gespeicherten { $moves }
remark-failed = Die Suche ist gescheitert: { $why }
tip-none-found = Von hier wurde kein Weg zum Sieg gefunden. Für eine längere Suche { $how }
tip-go-back = Tipp: Gehe { $moves ->
        [0] dorthin
        [one] 1 Zug
       *[other] { $moves } Züge
    } zurück, wo ein Weg zum Sieg bekannt ist. Dazu { $how }
tip-hopeless = Dieses Level ist auch vom Start aus nicht zu gewinnen
tip-stuck = Eine Kiste steckt fest
tip-dead-end = Das ist nicht mehr zu gewinnen
tip-back = { $cause }. Zum Zurücknehmen { $undo }. Um { $moves ->
        [one] 1 Zug
       *[other] { $moves } Züge
    } zurückzugehen, { $rewind }
tip-back-far = { $cause }. Zum Zurücknehmen { $undo }. Um weit genug zurückzugehen, { $rewind }
tip-hint = Tipp: { $deed }
tip-playing = Die Lösung läuft. Zum Anhalten { $how }
tip-paused = Als Nächstes: { $deed }. Schrittweise mit { $back } und { $on } oder weiter mit { $key }
tip-next = Als Nächstes: { $deed }. Zum Fortsetzen { $how }
deed-go = ziehe nach { $dir ->
        [up] oben
        [right] rechts
        [down] unten
       *[left] links
    }
deed-click = { $verb } das markierte Feld
deed-right-click = { $device ->
        [touch] halte den Finger auf das markierte Feld
       *[other] klicke rechts auf das markierte Feld
    }
deed-drag = ziehe vom markierten Feld nach { $dir ->
        [up] oben
        [right] rechts
        [down] unten
       *[left] links
    }
deed-choose = wähle { $value } für das markierte Feld
deed-note = ändere die Notiz { $value } im markierten Feld
deed-wait = warte
deed-named = { $how } ({ $label })
deed-select = wähle { $label }, dann { $deed }
deed-deselect = hebe die Auswahl auf, dann { $deed }
picker-choose = Wert wählen
picker-note = Notiz machen

# The inspector
inspector-last-turn = Letzter Zug
inspector-no-turn = Mache einen Zug, um seine Takte zu sehen.
inspector-cell = Unter dem Zeiger
inspector-cell-now = Unter dem Zeiger, nach dem Zug
inspector-no-cell = Zeige auf ein Feld.
inspector-variables = Variablen
inspector-printed = Ausgabe
