pub(super) mod bitboard;
pub(super) mod bitset;
pub(super) mod compact;
pub(super) mod remainder;
