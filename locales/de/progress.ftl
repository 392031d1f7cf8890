progress-set-aside = Dein Spielstand war beschädigt und beginnt neu. Die alte Datei bleibt als { $path } erhalten
progress-newer = Dein Spielstand stammt von einem neueren Gridmoon. Er bleibt unberührt, und diese Partie wird nicht gespeichert
progress-unusable = Der Spielstand kann nicht gespeichert werden: { $why }
progress-saved-again = Der Spielstand wird wieder gespeichert, und nichts ging verloren
progress-not-carried-over = Dein früherer Spielstand konnte nicht gelesen werden. Beim nächsten Start wird es erneut versucht: { $why }
progress-save-file = Spielstand als Datei speichern
progress-load-file = Spielstand aus Datei laden
progress-file-loaded = Dein Spielstand wurde geladen
progress-file-unfit = Diese Datei enthält keinen Spielstand dieses Spiels
progress-file-newer = Diese Datei stammt von einem neueren Gridmoon
progress-refused = Dieser Browser behält deinen Spielstand nicht ({ $why }). Speichere ihn in den Einstellungen als Datei
progress-temporary = Dieser Browser kann deinen Spielstand vergessen. Speichere ihn in den Einstellungen als Datei
progress-best = Dein Rekord: { $moves ->
        [one] 1 Zug
       *[other] { $moves } Züge
    }
progress-fewest-pushes = { $pushes ->
        [one] 1 Schub
       *[other] { $pushes } Schübe
    }
