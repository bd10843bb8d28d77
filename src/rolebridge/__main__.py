from rolebridge.cli import main

main()
