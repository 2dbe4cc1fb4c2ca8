<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-bouncelab">
    <comment>Bounce Lab scenario</comment>
    <sub-class-of type="application/json"/>
    <icon name="bouncelab"/>
    <glob pattern="*.bounce"/>
    <magic>
      <match type="string" offset="0" value="{">
        <match type="string" offset="1:64" value='"format": "bouncelab"'/>
      </match>
    </magic>
  </mime-type>
</mime-info>
