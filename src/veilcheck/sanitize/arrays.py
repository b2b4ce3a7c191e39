"""Names for the arrays that mechanisms take and give."""

import numpy as np
from numpy.typing import NDArray

WordIds = NDArray[np.int64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Matrix = NDArray[np.float32]
