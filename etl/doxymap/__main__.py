from doxymap.cli.main import main

main()
