// A sound library that is no plugin.

extern "C" __attribute__((visibility("default"))) int unrelated() { return 0; }
