"""Race: two cars on a ring of two lanes, and one die. After Andrew Perry's Race Game."""
