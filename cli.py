"""Run the command line from a checkout: python cli.py check PUZZLE."""

from encoders.commands.app import main

if __name__ == "__main__":
    main()
