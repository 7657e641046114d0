#![no_main]

atlas_fuzz::target!("a.plist", b"<plist><dict><key>frames</key><dict>");
