@_exported import Easing
