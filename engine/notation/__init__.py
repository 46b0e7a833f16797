"""Plain dice: text (`parser`) -> syntax tree (`tree`) -> thrown dice (`throw`) -> how they look (`show`)."""
