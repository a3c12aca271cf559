pub(super) mod layout;
pub(super) mod nogoods;
pub(super) mod premises;
pub(super) mod propagator;
pub(super) mod trail;
