"""The autopilot and its scenes. Each scene is a script that sows and weeds an empty universe."""
