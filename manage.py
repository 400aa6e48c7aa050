#!/usr/bin/env python3
from armonia.cli import main

if __name__ == "__main__":
    main()
