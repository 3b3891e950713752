"""`JointHMM`, in `model`. A pass runs `emissions` → `forward_backward` → `expectation` → `parameters`."""
