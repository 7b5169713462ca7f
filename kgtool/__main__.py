from kgtool.cli.main import main

main()
