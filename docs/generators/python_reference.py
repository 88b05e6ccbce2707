"""Runs pdoc on the installed package, into the folder that is named."""

import sys
from pathlib import Path

import pdoc

import parcurve

# pdoc leaves out what a class inherits from a private one.
for batch in (parcurve.Points, parcurve.Scalars):
    for name, member in vars(batch.__bases__[0]).items():
        if not name.startswith("_") and name not in vars(batch):
            setattr(batch, name, member)

# It would spell out each alias, such as ScalarsLike, in hundreds of characters.
pdoc.doc.safe_eval_type = lambda annotation, *_: annotation

pdoc.render.configure(show_source=False)
pdoc.pdoc("parcurve", output_directory=Path(sys.argv[1]))
