"""Names for the kinds of array that several parts share."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Points = NDArray[np.complex128]  # places on the map, in pixels
