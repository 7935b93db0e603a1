route_tests = executable('route_tests', 'routes.cpp', dependencies: test_support_dep, override_options: ['optimization=0'])
test('routes', route_tests, suite: 'native', timeout: 300)
