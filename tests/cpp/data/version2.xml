<?xml version="1.0" encoding="UTF-8" standalone="yes" ?>
<!DOCTYPE boost_serialization>
<boost_serialization signature="serialization::archive" version="18">
<array class_id="0" tracking_level="0" version="2">
	<count>3</count>
	<item>1.500000000e+00</item>
	<item>-2.000000000e+00</item>
	<item>1.024000000e+03</item>
</array>
</boost_serialization>

