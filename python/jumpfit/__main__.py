"""python -m jumpfit"""

import sys

from ._command import main

sys.exit(main())
