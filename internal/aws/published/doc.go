package published

// A bucket holds PREFIX/bundles/SHA256.tar.gz, and a pointer at PREFIX/channels/CHANNEL.json. The bundle is written
// first. A missing pointer is a fault like a denied one, so deleting it cannot quietly put the zip's policies back.
//
// Pointers are not signed. An old signed pointer could be put back like an old bundle, and a cold start has no memory
// of a newer one. So the lowest serial lives in the deployment, which a publisher cannot change.
//
// An error that the bundle in force gives on an event is that event's answer. No older bundle is asked.
