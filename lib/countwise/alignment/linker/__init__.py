"""The MaxEnt model that chooses links from the HMMs' posteriors: its `evidence`, `weights` and `fitting`."""
