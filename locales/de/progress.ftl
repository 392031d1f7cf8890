progress-set-aside = Dein Spielstand war beschädigt und beginnt neu. Die alte Datei bleibt als { $path } erhalten
progress-newer = Dein Spielstand stammt von einem neueren Gridmoon. Er bleibt unberührt, und diese Partie wird nicht gespeichert
progress-unusable = Der Spielstand kann nicht gespeichert werden: { $why }
progress-saved-again = Der Spielstand wird wieder gespeichert, und nichts ging verloren
progress-best = Dein Rekord: { $moves ->
        [one] 1 Zug
       *[other] { $moves } Züge
    }
progress-fewest-pushes = { $pushes ->
        [one] 1 Schub
       *[other] { $pushes } Schübe
    }
