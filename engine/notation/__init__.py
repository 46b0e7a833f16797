"""Plain dice: text (`tokens`, `parser`) -> syntax tree (`tree`, `checks`) -> thrown dice (`throw`) -> `show`."""
