// Compiles only if none of our public names is ambiguous beside SwiftUI's or Foundation's.
import ComponentScenes
import Foundation
import SwiftUIStandIn
import Timeline

let theirs: [Any.Type] = [
  Animation.self, Spring.self, Color.self, Angle.self, Group.self, Scene.self, Transition.self, AnyTransition.self,
  Path.self, Gradient.self, BlendMode.self, Point.self, Size.self, Rect.self, Shape.self, Text.self, Font.self,
  Image.self, Layout.self, Edge.self, UnitCurve.self, UnitPoint.self, Keyframes.self, KeyframeTrack.self,
  KeyframeTimeline.self, AnimatablePair.self, Animatable.self, Transaction.self, TimelineView.self, TimelineEntry.self,
  FillStyle.self, StrokeStyle.self, LinearGradient.self, RoundedRectangle.self, ColorScheme.self, Slider.self,
  Toggle.self, Menu.self, ShadowStyle.self, Alignment.self, TextAlignment.self, Anchor.self, Progress.self,
]
var number = 2.0
number.scale(by: 2)
precondition(number.scaled(by: 2).interpolated(towards: 0, amount: 0.5).magnitudeSquared == 16)

struct Pose: VectorAnimatable {
  var x = 0.0
  var tilt = 0.0

  mutating func updateComponents(_ update: (inout Double) -> Void) {
    update(&x)
    update(&tilt)
  }
}

let pose = AnimatedProperty("pose", base: Pose())
let sampler = try AnimationTimeline(root: pose.tween(to: Pose(x: 8, tilt: 4), duration: 2)).compile()
precondition(sampler.value(of: pose, at: 1).tilt == 2)

print("\(theirs.count) names are unambiguous")
