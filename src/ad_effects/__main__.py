from ad_effects.cli import main

raise SystemExit(main())
