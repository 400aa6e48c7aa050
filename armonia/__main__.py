from armonia.cli import main

main()
