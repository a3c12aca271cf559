//! The library as other programs use it, through its public interface alone.

mod faulty_gardens;
mod formats;
mod formulations;
mod solving;
mod tasks;
