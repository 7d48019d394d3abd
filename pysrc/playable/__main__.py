from playable.cli import main

main()
