@_exported import TimelineHierarchy
