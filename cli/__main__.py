from comsat.cli import main

main()
