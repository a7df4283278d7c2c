from galaxies.cli.main import main

raise SystemExit(main())
