from countwise.cli import main

main()
