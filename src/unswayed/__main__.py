from unswayed.cli import main

main()
