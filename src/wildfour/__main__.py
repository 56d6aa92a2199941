from wildfour.cli import main

main()
