//! The library as other programs use it, through its public interface alone.

mod formats;
mod formulations;
mod release_1;
mod tasks;
