//! For Appetite's own crates, which pin this one's exact version. Nothing here is stable.
