package engine

// When a rule has too many combinations of unknowns, its Footprint says how it may be divided:
//   - A rule that tests each item, entry or resource by itself is judged on each alone, and Guard on each line alone.
//   - A rule that can only fail more, or only less, as items are added is judged on the items that are certain, and on
//     all that are possible.
//   - A rule that counts items, tests their positions, or lets one item both accuse and excuse is not divided.
//
// An unknown that the rule cannot read is never tried. A rule that an unknown may end in an error does not pass by its
// parts. An unknown list may have any number of items, though a list parameter has at least one.
