<?xml version="1.0" encoding="UTF-8"?>
<!-- The project has no licence, domain or home page yet, so the tags that would name them are left out. -->
<component type="desktop-application">
  <id>bouncelab</id>
  <name>Bounce Lab</name>
  <summary>Explore bouncing balls, springs and chaos</summary>
  <description>
    <p>
      Bounce Lab simulates balls in a bowl, a ball on a floor, a trampoline, a spring, a paddle ball, a rippling
      membrane, a swinging spring, and walls that you draw. It is for teaching physics and for studying chaos. Impacts are located exactly, and the
      frame rate never changes a result.
    </p>
    <ul>
      <li>Change a value and watch the run follow, rewind it, and compare it with another</li>
      <li>Measure chaos with Poincaré sections, Lyapunov exponents and bifurcation diagrams</li>
      <li>Fit restitution and gravity to measurements of a real ball</li>
      <li>Export charts and videos, or script it with no display</li>
    </ul>
  </description>
  <launchable type="desktop-id">bouncelab.desktop</launchable>
  <provides>
    <binary>bouncelab</binary>
    <library>libbouncelab-core.so.1</library>
    <mediatype>application/x-bouncelab</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
