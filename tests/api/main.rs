//! The library as other programs use it, through its public interface alone.

mod release_1;
