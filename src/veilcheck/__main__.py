from veilcheck.cli.main import main

main()
