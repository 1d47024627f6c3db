// Which of the `ModelPass`es this is.

#pragma from ocean.render.objects.flotilla import ModelPass
#pragma switch(PASS)
