"""When and where to scout: threats and their deadlines, then tells, then the scouts' trips."""
